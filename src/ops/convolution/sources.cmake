target_sources(vksight_core PRIVATE
  ops/convolution/filter.c ops/convolution/tensor.c ops/convolution/tile.c)
vksight_add_shader(vksight_core convolve ops/convolution/tensor.comp)
vksight_add_shader(vksight_core filter ops/convolution/image.comp)
