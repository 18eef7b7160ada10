// How the plan lays out a pass's workgroups. More than 65,535 spill over into y, which may add a
// few at the end: a shader must leave if its group is past the work.
#ifndef COMMON_GROUPS_GLSL
#define COMMON_GROUPS_GLSL

#define GROUP (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x)
#define LANE gl_LocalInvocationID.x
#define ITEM gl_WorkGroupID.z // Of the batch.

#endif
