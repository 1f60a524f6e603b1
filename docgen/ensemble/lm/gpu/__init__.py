"""The language model on torch: large batches on CUDA, and the same code on MPS and the CPU."""
