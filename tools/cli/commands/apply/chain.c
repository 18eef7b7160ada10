/* Turns stages into one job, and runs it. */
#include "commands/apply/chain.h"

#include "commands/apply/picture.h"

#include <stdlib.h>
#include <string.h>
#include <vksight/pixels.h>

vks_status apply_add_plan(apply_chain *chain, const vks_plan_desc *desc, const apply_value *inputs,
                          apply_value *outputs, vks_error *error) {
    if (chain->plan_count == VKS_JOB_MAX_PLANS)
        return CLI_ERROR(error, VKS_UNSUPPORTED, "the chain would need more than %d plans",
                         VKS_JOB_MAX_PLANS);
    vks_plan_info info = {.struct_size = sizeof info};
    CLI_CHECK(vks_plan_query(vks_runner_get_context(chain->runner), desc, &info, error));
    vks_plan_desc *kept = malloc(desc->struct_size);
    if (!kept)
        return CLI_ERROR(error, VKS_OUT_OF_MEMORY, "out of memory");
    const uint32_t plan = chain->plan_count++;
    chain->plans[plan] = memcpy(kept, desc, desc->struct_size);
    chain->output_counts[plan] = info.output_count;
    for (uint32_t i = 0; i < info.input_count; i++) {
        if (!inputs[i].picture)
            chain->links[chain->link_count++] =
                (vks_link){inputs[i].plan, inputs[i].output, plan, i};
        else if (info.inputs[i].data_size == inputs[i].port.data_size)
            chain->feeds[chain->feed_count++] = inputs[i].picture;
        else
            return CLI_INVALID(error, "the %s does not have the picture's shape",
                               info.inputs[i].name);
    }
    for (uint32_t i = 0; i < info.output_count; i++)
        outputs[i] = (apply_value){.plan = plan, .output = i, .port = info.outputs[i]};
    return VKS_OK;
}

void apply_want(apply_chain *chain, const apply_value *value) {
    if (chain->wanted_count == APPLY_MAX_WANTED)
        abort();
    chain->wanted[chain->wanted_count++] = *value;
}

vks_status apply_make_grey(apply_chain *chain, apply_value *value, vks_error *error) {
    if (value->port.image.channels == 1)
        return VKS_OK;
    vks_grey_desc desc;
    vks_grey_defaults(&desc, sizeof desc);
    desc.input = value->port.image;
    return apply_add_plan(chain, &desc.base, value, value, error);
}

vks_status apply_make_type(apply_chain *chain, apply_value *value, vks_type type,
                           vks_error *error) {
    if (value->port.image.type == type)
        return VKS_OK;
    vks_convert_desc desc;
    vks_convert_defaults(&desc, sizeof desc);
    desc.input = value->port.image;
    desc.output_type = type;
    return apply_add_plan(chain, &desc.base, value, value, error);
}

static apply_value picture_value(const cli_image *picture) {
    const uint32_t channels = (uint32_t)picture->channels;
    return (apply_value){.picture = picture,
                         .port = {.name = "picture",
                                  .data_size = cli_image_bytes(picture),
                                  .image = {picture->width, picture->height, VKS_TYPE_U8, channels,
                                            (uint32_t)picture->width * channels}}};
}

/* Adds a stage that takes the branch at `first`, or two branches, and leaves its result there. */
static vks_status add_step(apply_chain *chain, const apply_step *step, apply_value *branches,
                           uint32_t first, vks_error *error) {
    apply_value values[VKS_PLAN_MAX_PORTS] = {0};
    for (uint32_t i = 0; i < (step->stage->two_images ? 2 : 1); i++) {
        values[i] = branches[first + i];
        if (!values[i].port.image.width)
            return CLI_INVALID(error, "it takes an image, not the %s", values[i].port.name);
        if (step->stage->bytes && values[i].port.image.type != VKS_TYPE_U8)
            return CLI_INVALID(error,
                               "it takes an image of bytes, which the %s is not; "
                               "convert:output-type=u8 makes one from floats",
                               values[i].port.name);
        if (step->stage->grey)
            CLI_CHECK(apply_make_grey(chain, &values[i], error));
    }
    chain->wanted_count = 0;
    CLI_CHECK(step->stage->add(step->state, chain, values, error));
    branches[first] = values[0];
    if (step->stage->moves_pixels)
        chain->backdrops[first] = values[0];
    return VKS_OK;
}

cli_exit apply_build_chain(apply_chain *chain, const apply_steps *steps,
                           const cli_image *pictures) {
    apply_value branches[APPLY_MAX_PICTURES] = {0};
    uint32_t branch_count = steps->picture_count;
    for (uint32_t i = 0; i < branch_count; i++)
        chain->backdrops[i] = branches[i] = picture_value(&pictures[i]);
    for (const apply_step *step = steps->list; step < steps->list + steps->count; step++) {
        vks_error error;
        if (step->stage->two_images)
            branch_count = 1;
        for (uint32_t i = 0; i < branch_count; i++)
            if (add_step(chain, step, branches, i, &error) != VKS_OK)
                return cli_fail(step->stage->name, &error);
    }
    chain->result = branches[0];
    if (chain->wanted_count == 0)
        apply_want(chain, &chain->result);
    return CLI_OK;
}

static bool is_linked(const apply_chain *chain, uint32_t plan, uint32_t output) {
    for (uint32_t i = 0; i < chain->link_count; i++)
        if (chain->links[i].from_plan == plan && chain->links[i].output == output)
            return true;
    return false;
}

/* The host can read only the outputs that feed no other plan, so this copies one that does. */
static vks_status expose(apply_chain *chain, apply_value *value, vks_error *error) {
    if (value->picture || !is_linked(chain, value->plan, value->output))
        return VKS_OK;
    const vks_port port = value->port;
    vks_copy_desc copy;
    vks_copy_defaults(&copy, sizeof copy);
    copy.size = port.size;
    CLI_CHECK(apply_add_plan(chain, &copy.base, value, value, error));
    value->port = port;
    return VKS_OK;
}

static const void *data_of(const apply_chain *chain, const apply_value *value) {
    if (value->picture)
        return value->picture->pixels;
    uint32_t number = 0;
    for (uint32_t plan = 0; plan <= value->plan; plan++)
        for (uint32_t i = 0; i < (plan < value->plan ? chain->output_counts[plan] : value->output);
             i++)
            number += !is_linked(chain, plan, i);
    return vks_job_get_output(chain->job, 0, number);
}

static vks_status run_job(apply_chain *chain, vks_error *error) {
    vks_job_desc desc;
    vks_job_defaults(&desc, sizeof desc);
    for (uint32_t i = 0; i < chain->plan_count; i++)
        desc.plans[i] = chain->plans[i];
    desc.links = chain->links;
    desc.link_count = chain->link_count;
    CLI_CHECK(vks_job_create_chain(chain->runner, &desc, &chain->job, error));
    for (uint32_t i = 0; i < chain->feed_count; i++)
        memcpy(vks_job_get_input(chain->job, 0, i), chain->feeds[i]->pixels,
               cli_image_bytes(chain->feeds[i]));
    CLI_CHECK(vks_job_submit(chain->job, 0, error));
    return vks_job_wait(chain->job, 0, error);
}

static vks_status run(apply_chain *chain, uint32_t backdrop_count, apply_results *results,
                      vks_error *error) {
    for (uint32_t i = 0; i < chain->wanted_count; i++)
        CLI_CHECK(expose(chain, &chain->wanted[i], error));
    for (uint32_t i = 0; i < backdrop_count; i++)
        CLI_CHECK(expose(chain, &chain->backdrops[i], error));
    if (chain->plan_count)
        CLI_CHECK(run_job(chain, error));
    for (uint32_t i = 0; i < chain->wanted_count; i++) {
        results->data[i] = data_of(chain, &chain->wanted[i]);
        results->ports[i] = chain->wanted[i].port;
    }
    for (uint32_t i = 0; i < backdrop_count; i++)
        CLI_CHECK(apply_make_picture(&chain->backdrops[i].port.image,
                                     data_of(chain, &chain->backdrops[i]), 3,
                                     &results->backdrops[i], error));
    return VKS_OK;
}

cli_exit apply_run_chain(apply_chain *chain, uint32_t backdrop_count, apply_results *results) {
    vks_error error;
    return run(chain, backdrop_count, results, &error) == VKS_OK ? CLI_OK : cli_fail(NULL, &error);
}

void apply_free_chain(apply_chain *chain) {
    vks_job_destroy(chain->job);
    for (uint32_t i = 0; i < chain->plan_count; i++)
        free(chain->plans[i]);
}
