/* The pipelines of a context: one for each shader and set of specialization constants. */
#ifndef VKS_GPU_PIPELINE_H
#define VKS_GPU_PIPELINE_H

#include "gpu/recipe.h"

struct vks_pipeline {
    vks_pipeline *next;
    const vks_shader *shader;
    vks_constants constants;
    VkSampler sampler;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline handle;
};

VkDescriptorType vks_descriptor_type(vks_resource resource);

vks_status vks_create_module(vks_context *context, const vks_shader *shader, VkShaderModule *module,
                             vks_error *error);

/* Finds the pass's pipeline, or compiles it. */
vks_status vks_get_pipeline(vks_context *context, const vks_pass *pass,
                            const vks_pipeline **pipeline, vks_error *error);

void vks_destroy_pipelines(vks_context *context);

#endif
