"""LAMNER (Sharma, Chen and Fard, 2022): a summariser whose embeddings two smaller models teach."""
