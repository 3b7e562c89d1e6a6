"""Tiny models of the user's own."""

import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import BoW, Pooling, Transformer
from transformers import BertConfig, BertModel, BertTokenizer


def word_counter(folder, words="money time river fast"):
    SentenceTransformer(modules=[BoW(["mend", *words.split()])]).save(str(folder), create_model_card=False)
    return str(folder)


def tiny_bert(folder, pooling="mean"):
    """With random weights, and a WordPiece tokenizer that knows single letters and digits."""
    letters = "abcdefghijklmnopqrstuvwxyz0123456789"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=len(pieces), initializer_range=0.5, **sizes)).save_pretrained(folder)
    BertTokenizer({piece: number for number, piece in enumerate(pieces)}).save_pretrained(folder)
    modules = [Transformer(str(folder), max_seq_length=64), Pooling(16, pooling)]
    SentenceTransformer(modules=modules).save(str(folder), create_model_card=False)
    return str(folder)
