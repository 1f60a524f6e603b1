"""A member that asks any server with OpenAI's chat interface."""
