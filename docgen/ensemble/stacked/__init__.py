"""The stacked ensemble: GraphCodeBERT with a decoder, and the fusion of several writers."""
