"""Training LAMNER: character models, tagger, embedding tables, encoder-decoder, retrieval."""

from docgen.training.lamner.trainer import train

__all__ = ["train"]
