"""What every model is built on: the interface, XGBoost and Keras."""
