"""Keras on TensorFlow, with start-up logging silenced. Only training imports this."""

import os

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
# Our steps are too small to share between cores, so each runs in the thread that calls it: a third faster.
os.environ.setdefault("TF_NUM_INTRAOP_THREADS", "1")
os.environ.setdefault("TF_NUM_INTEROP_THREADS", "-1")
os.environ["KERAS_BACKEND"] = "tensorflow"

import keras
import tensorflow

tensorflow.get_logger().setLevel("ERROR")

__all__ = ["keras", "tensorflow"]
