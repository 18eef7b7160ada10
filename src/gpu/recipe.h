/* What an operator writes. It checks its description and lists its ports, memory and passes in a
 * recipe; the plan turns that into Vulkan objects, descriptors and barriers.
 *
 * Adding to a recipe cannot fail in a way that the operator must handle: the first failure is
 * remembered and reported at the end. Only a returned pointer needs checking. */
#ifndef VKS_GPU_RECIPE_H
#define VKS_GPU_RECIPE_H

#include "base/numbers.h"
#include "gpu/context.h"
#include "gpu/interface.h"
#include "gpu/shader.h"

#include <vksight/plan.h>

#define VKS_MAX_BINDINGS 6    /* At most 4 storage buffers, except on a fast path. */
#define VKS_MAX_GROUPS 65535u /* Along each axis. */
#define VKS_MAX_PASSES 8192u
#define VKS_MAX_CUTS 65536u /* The further passes that cutting long ones may add. */

typedef enum vks_resource_kind {
    VKS_NO_RESOURCE,
    VKS_INPUT,
    VKS_OUTPUT,
    VKS_VIEW,        /* An input that is a sampled image. */
    VKS_OUTPUT_VIEW, /* An output that is a storage image. */
    VKS_SCRATCH,     /* Its content is undefined before the first pass. */
    VKS_TABLE,       /* Written once by the host. */
    VKS_VALUES       /* Per-frame values: a uniform buffer for each slot. */
} vks_resource_kind;

typedef struct vks_resource {
    vks_resource_kind kind;
    uint32_t index;    /* Of the port, or of the piece of memory. */
    VkSampler sampler; /* Makes a view a combined image sampler. */
    /* Reads scratch or a table as a uniform texel buffer. Only where limits.cpu is set. */
    VkFormat texel_format;
} vks_resource;

/* One dispatch. Each waits for all before it, unless it is `independent`. */
typedef struct vks_pass {
    const vks_shader *shader;
    /* From VKS_CONSTANTS. New values compile a pipeline, so none may follow the frame's size. */
    vks_constants constants;
    vks_resource bindings[VKS_MAX_BINDINGS];
    vks_push push; /* From VKS_PUSH. */
    /* Workgroups, which shaders/common/groups.glsl numbers. A pass with none only compiles its
     * pipeline, so that a plan of another size has nothing left to compile. */
    uint32_t groups;
    bool independent; /* It may overlap the pass before it. */
    /* Roughly the most instructions that all its lanes run for one item of the batch. A pass whose
     * workgroups each do a few loads and stores may leave it 0. */
    uint64_t work;
} vks_pass;

/* What a workgroup counts for if its pass states no work. */
#define VKS_LIGHT_GROUP_WORK (1u << 17)

/* An array that grows, and that its recipe frees. */
typedef struct vks_array {
    void *data;
    uint32_t count, capacity;
} vks_array;

typedef struct vks_listed_pass {
    vks_pass pass;
    uint32_t part;
} vks_listed_pass;

/* A range of the plan's scratch buffer, or of its buffer of tables and values. */
typedef struct vks_piece {
    vks_resource_kind kind;
    VkDeviceSize offset, size;
    const void *data;
} vks_piece;

/* The last part has a gate of its own, since only that may touch the output. */
enum { VKS_EARLY_GATE, VKS_LAST_GATE, VKS_GATE_COUNT };

typedef struct vks_recipe {
    const vks_context *context;
    vks_limits limits;
    uint32_t batch_size; /* Each pass runs once for each item. 1 unless the operator sets it. */
    uint32_t part; /* Of the passes added next. An operator with parts sets info.part_count. */
    vks_plan_info info;
    void *state; /* From vks_recipe_keep. */

    vks_error failure;
    vks_array passes, pieces;
    uint32_t cut_count;
    vks_pass gates[VKS_GATE_COUNT]; /* From vks_recipe_guard_parts. */
    VkDeviceSize scratch_size, table_size;
    union vks_block *blocks;
} vks_recipe;

struct vks_operator {
    const char *name;
    vks_desc_type desc_type;
    /* `desc` is a whole copy of the caller's, which lasts as long as the recipe. */
    vks_status (*describe)(const vks_plan_desc *desc, vks_recipe *recipe, vks_error *error);
};

/* Add a port with `item_bytes` for each item of the batch. Items lie whole words apart. */
vks_resource vks_recipe_input(vks_recipe *recipe, const char *name, vks_content content,
                              uint64_t item_bytes);
vks_resource vks_recipe_output(vks_recipe *recipe, const char *name, vks_content content,
                               uint64_t item_bytes, bool write_only);
vks_resource vks_recipe_view(vks_recipe *recipe, const char *name, VkSampler ycbcr_sampler);
vks_resource vks_recipe_output_view(vks_recipe *recipe, const char *name);

/* Add memory that the plan owns. `size` is for the whole batch. `data` must last as long as the
 * recipe. */
vks_resource vks_recipe_scratch(vks_recipe *recipe, const char *name, uint64_t size);
vks_resource vks_recipe_table(vks_recipe *recipe, const char *name, const void *data, size_t size);
/* Adds the per-frame values, which vks_plan_set_values changes. A plan has at most one set. */
vks_resource vks_recipe_values(vks_recipe *recipe, const void *data, size_t size);

/* For memory that passes must name before its size is known. */
vks_resource vks_recipe_reserve(vks_recipe *recipe, vks_resource_kind kind);
void vks_recipe_fill(vks_recipe *recipe, vks_resource reserved, const char *name, const void *data,
                     uint64_t size);

void vks_recipe_pass(vks_recipe *recipe, const vks_pass *pass);

/* The same for a pass whose work may exceed limits.most_work, which cuts it into several. Each gets
 * the number of its first workgroup at this offset in the push block, for the shader to add to
 * GROUP. */
void vks_recipe_long_pass(vks_recipe *recipe, const vks_pass *pass, size_t first_group_offset);

/* Takes back the last pass, if it is of the part at hand, with this shader and first binding. */
void vks_recipe_drop_last_pass(vks_recipe *recipe, const vks_shader *shader, vks_resource first);

/* An operator with parts calls this after its last pass. A part then runs only if the one before it
 * ran last. If the last part does not run, each item of output 0 begins with `empty`. */
void vks_recipe_guard_parts(vks_recipe *recipe, const uint32_t empty[VKS_EMPTY_OUTPUT_WORDS]);

/* Spreads a pass's workgroups over the three axes. */
static inline VkDispatchIndirectCommand vks_dispatch_size(uint32_t groups, uint32_t batch_size) {
    const uint32_t rows = vks_divide_up(groups, VKS_MAX_GROUPS);
    return (VkDispatchIndirectCommand){vks_divide_up(groups, rows), rows, batch_size};
}

/* A pass that sets the first `words` of a buffer, over the whole batch, to `value`. */
vks_pass vks_clear_pass(vks_resource target, uint32_t words, uint32_t value);

/* The device memory that the recipe has asked for so far. */
VkDeviceSize vks_recipe_memory(const vks_recipe *recipe);

/* Zeroed host memory that lasts as long as the recipe, or NULL. */
void *vks_recipe_allocate(vks_recipe *recipe, size_t size);
/* The same, but it lasts as long as the plan, as its `state`. Call it at most once. */
void *vks_recipe_keep(vks_recipe *recipe, size_t size);

/* Adds `count` zeroed elements and returns the first, or NULL. Earlier elements may move. */
void *vks_array_grow(vks_recipe *recipe, vks_array *array, size_t element_size, uint64_t count);

/* Adds `size` bytes, a multiple of 4, to an array of words. Returns the index of the first word. */
uint32_t vks_array_add_words(vks_recipe *recipe, vks_array *array, const void *data, size_t size);

/* Forgets all that was added since `earlier` was copied from the recipe, to try another way. */
void vks_recipe_rewind(vks_recipe *recipe, const vks_recipe *earlier);

/* The remembered failure, if there is one. */
vks_status vks_recipe_check(const vks_recipe *recipe, vks_error *error);

extern const vks_desc_type vks_plan_info_type;

/* Has the description's operator fill a recipe. Free the recipe even if this fails. */
vks_status vks_recipe_write(const vks_context *context, const vks_plan_desc *desc,
                            vks_recipe *recipe, vks_error *error);
void vks_recipe_free(vks_recipe *recipe);

/* The largest offset alignment and the largest non-coherent atom that Vulkan allows. */
#define VKS_PIECE_ALIGNMENT 256u

#endif
