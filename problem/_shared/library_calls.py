"""The library calls that would do the work of several problems, for their `shortcuts`."""

AUTOGRAD = [
    "torch.Tensor.backward",
    "torch.autograd.backward",
    "torch.autograd.grad",
    "torch.autograd.functional.jacobian",
    "torch.autograd.functional.vjp",
    "torch.func.grad",
    "torch.func.grad_and_value",
    "torch.func.jacrev",
    "torch.func.jacfwd",
    "torch.func.vjp",
]
CONVOLUTION = [
    "torch.nn.functional.conv2d",
    "torch.nn.functional.conv3d",
    "torch.nn.Conv2d",
    "torch.nn.Conv3d",
    "torch.nn.LazyConv2d",
    "torch.conv2d",
    "torch.conv3d",
    "torch.convolution",
    "scipy.signal.correlate",
    "scipy.signal.correlate2d",
    "scipy.signal.convolve",
    "scipy.signal.convolve2d",
    "scipy.signal.fftconvolve",
    "scipy.signal.oaconvolve",
    "scipy.ndimage.correlate",
    "scipy.ndimage.convolve",
]
POOLING = [
    "torch.nn.functional.max_pool2d",
    "torch.nn.functional.max_pool2d_with_indices",
    "torch.nn.functional.max_pool3d",
    "torch.nn.MaxPool2d",
    "torch.nn.MaxPool3d",
    "torch.max_pool2d",
    "scipy.ndimage.maximum_filter",
]
RECURRENCE = ["torch.nn.RNN", "torch.nn.RNNCell", "torch.rnn_tanh", "torch.rnn_tanh_cell"]
ATTENTION = [
    "torch.nn.functional.scaled_dot_product_attention",
    "torch.nn.functional.multi_head_attention_forward",
    "torch.nn.MultiheadAttention",
    "torch.nn.attention.flex_attention.flex_attention",
]
TRANSFORMER = [
    "torch.nn.Transformer",
    "torch.nn.TransformerEncoder",
    "torch.nn.TransformerEncoderLayer",
    "torch.nn.TransformerDecoder",
    "torch.nn.TransformerDecoderLayer",
]
