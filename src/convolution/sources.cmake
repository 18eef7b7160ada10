target_sources(vksight_core PRIVATE convolution/filter.c convolution/tensor.c convolution/tile.c)
vksight_add_shader(vksight_core convolve convolution/tensor.comp)
vksight_add_shader(vksight_core filter convolution/image.comp)
