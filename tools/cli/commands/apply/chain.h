/* The inside of `vksight apply`: the stages that were asked for, their chain, and the result. */
#ifndef CLI_APPLY_CHAIN_H
#define CLI_APPLY_CHAIN_H

#include "commands/apply/apply.h"

typedef struct apply_step {
    const apply_stage *stage;
    void *state;
} apply_step;

typedef struct apply_steps {
    char *text; /* Text parameters point into it. */
    apply_step list[VKS_JOB_MAX_PLANS];
    uint32_t count, picture_count;
} apply_steps;

/* Reads "OP[:key=value...][,OP...]" into zeroed steps, and reports a mistake. */
cli_exit apply_parse_steps(const char *text, apply_steps *steps);
void apply_free_steps(apply_steps *steps);
void apply_print_stages(void);

/* The plans that the stages have added so far, and the job that runs them. */
struct apply_chain {
    vks_runner *runner;
    vks_plan_desc *plans[VKS_JOB_MAX_PLANS];
    uint32_t output_counts[VKS_JOB_MAX_PLANS];
    vks_link links[VKS_JOB_MAX_PLANS * VKS_PLAN_MAX_PORTS];
    const cli_image *feeds[VKS_JOB_MAX_PLANS * VKS_PLAN_MAX_PORTS]; /* For each input of the job. */
    apply_value wanted[APPLY_MAX_WANTED], backdrops[APPLY_MAX_PICTURES], result;
    uint32_t plan_count, link_count, feed_count, wanted_count;
    vks_job *job;
};

/* Both report a failure. The results last as long as the chain, and their backdrops are the
 * caller's to free. */
cli_exit apply_build_chain(apply_chain *chain, const apply_steps *steps, const cli_image *pictures);
cli_exit apply_run_chain(apply_chain *chain, uint32_t backdrop_count, apply_results *results);
void apply_free_chain(apply_chain *chain);

typedef enum apply_form { APPLY_NO_FORM, APPLY_PICTURE, APPLY_NPY, APPLY_JSON } apply_form;

apply_form apply_form_of(const char *path);

/* Reports a mistake if the stage's result cannot take the form. */
cli_exit apply_check_form(const apply_stage *stage, const apply_value *result, apply_form form);

cli_exit apply_write(const apply_step *last, apply_results *results, const char *path);

#endif
