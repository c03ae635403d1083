"""The network of the pretrained agents. Only `policies` needs torch."""
