#include "support/matrices.h"

#include "gpu/context.h"
#include "gpu/shader.h"

extern const vks_shader vks_shader_emulated_network;

enum { SPIRV_1_0 = 0x10000 };

static PFN_vkCreateShaderModule create_module;

static VkResult VKAPI_CALL create_emulated_module(VkDevice device,
                                                  const VkShaderModuleCreateInfo *info,
                                                  const VkAllocationCallbacks *allocator,
                                                  VkShaderModule *module) {
    VkShaderModuleCreateInfo emulated = *info;
    /* No other shader needs a later SPIR-V. */
    if (info->pCode[1] > SPIRV_1_0) {
        emulated.pCode = vks_shader_emulated_network.words;
        emulated.codeSize = vks_shader_emulated_network.size;
    }
    return create_module(device, &emulated, allocator, module);
}

void use_matrices(vks_runner *runner) {
    vks_context *context = vks_runner_get_context(runner);
    context->limits.matrices = true;
    if (context->info.fast_paths & VKS_FAST_MATRICES_NV ||
        context->vk.CreateShaderModule == create_emulated_module)
        return;
    create_module = context->vk.CreateShaderModule;
    context->vk.CreateShaderModule = create_emulated_module;
}
