// The cooperative matrices of network.comp. A type's name ends in its rows and columns. Places and pitches
// count uvec4. The driver loads a matrix value by value unless its pitch is a constant, and it transposes
// each right-hand matrix in registers, so the smaller factor belongs there.
#extension GL_NV_cooperative_matrix : require
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require

#define TEAM gl_SubgroupID // The lanes that share a matrix.

#define Left16x16 fcoopmatNV<16, gl_ScopeSubgroup, 16, 16>
#define Left16x8 fcoopmatNV<16, gl_ScopeSubgroup, 16, 8>
#define Right16x8 fcoopmatNV<16, gl_ScopeSubgroup, 16, 8>
#define Right8x8 fcoopmatNV<16, gl_ScopeSubgroup, 8, 8>
#define Sums16x8 fcoopmatNV<32, gl_ScopeSubgroup, 16, 8>

// What lies together in memory.
const bool BY_ROWS = false, BY_COLUMNS = true;

#define LOAD_LEFT(matrix, at, pitch) coopMatLoadNV(matrix, room, at, pitch, BY_ROWS)
#define LOAD_RIGHT_COLUMNS(matrix, at, pitch) coopMatLoadNV(matrix, room, at, pitch, BY_COLUMNS)
#define LOAD_RIGHT_TABLE(matrix, at) coopMatLoadNV(matrix, tables, at, 1, BY_ROWS)
// All rows, or all columns, get the same biases.
#define LOAD_BIASES(sums, at, order) coopMatLoadNV(sums, tables, at, 0, order)
#define STORE_SUMS(sums, at, pitch, order) coopMatStoreNV(sums, room, at, pitch, order)
#define ADD_PRODUCT(sums, left, right) sums = coopMatMulAddNV(left, right, sums)

// A lane's share of the sums. Matrices of one type are shared out alike.
#define FOR_SHARE(i, sums) [[unroll]] for (int i = 0; i < sums.length(); i++)
#define SHARE(sums, i) sums[i]
