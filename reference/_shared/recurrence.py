"""The tanh recurrent layer, for setters, from the problem that teaches it."""

from arrays import Array
from reference.rnn.solution import rnn_states

__all__ = ["Array", "rnn_states"]
