// How the plan lays out a pass's workgroups. More than 65,535 spill over into y, which may add a
// few at the end: a shader must leave if its group is past the work.
#ifndef COMMON_GROUPS_GLSL
#define COMMON_GROUPS_GLSL

#define GROUP (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x)
// In a pass that vks_recipe_long_pass may cut into several, whose push block has first_group.
#define UNCUT_GROUP (first_group + GROUP)
#define LANE gl_LocalInvocationID.x
#define ITEM gl_WorkGroupID.z // Of the batch.

#endif
