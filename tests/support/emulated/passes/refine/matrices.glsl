// Stands in for shaders/passes/refine/matrices.glsl on a device without cooperative matrices. Of a team
// of 32 lanes, each holds one row of a left-hand matrix, and half of that row of the sums. A right-hand
// matrix is read only when it is multiplied.

#define TEAM (LANE / 32)
#define ROW (LANE % 16)
#define COLUMN(i) (LANE / 16 % 2 * 4 + uint(i))

struct Left16x16 { uvec4 octets[2]; };
struct Left16x8 { uvec4 octets[1]; };
struct Right { uint at, pitch; }; // A pitch of 0 means rows in the tables.
#define Right16x8 Right
#define Right8x8 Right
struct Sums16x8 { float share[4]; };

const bool BY_ROWS = false, BY_COLUMNS = true;

#define EACH(i, array) for (int i = 0; i < array.length(); i++)
#define FOR_SHARE(i, sums) EACH(i, sums.share)
#define SHARE(sums, i) sums.share[i]
#define LINE(i, order) (order ? COLUMN(i) : ROW)
#define ALONG(i, order) LINE(i, !order)

#define LOAD_LEFT(matrix, at, pitch)                                                               \
    EACH(octet, matrix.octets) matrix.octets[octet] = room[(at) + ROW * (pitch) + octet]
#define LOAD_RIGHT_COLUMNS(matrix, at, pitch) matrix = Right(at, pitch)
#define LOAD_RIGHT_TABLE(matrix, at) matrix = Right(at, 0)
#define LOAD_BIASES(sums, at, order)                                                               \
    FOR_SHARE(own, sums) sums.share[own] =                                                         \
        uintBitsToFloat(tables[(at) + ALONG(own, order) / 4][ALONG(own, order) % 4])
#define STORE_SUMS(sums, at, pitch, order)                                                         \
    FOR_SHARE(own, sums)                                                                           \
        room[(at) + LINE(own, order) * (pitch) + ALONG(own, order) / 4]                \
            [ALONG(own, order) % 4] = floatBitsToUint(sums.share[own])

#define HALF(octet, i) unpackHalf2x16(octet[(i) / 2 % 4])[(i) % 2]
#define RIGHT(right, k, column)                                                                    \
    (right.pitch == 0 ? HALF(tables[right.at + (k)], column)                    \
                      : HALF(room[right.at + (column) * right.pitch + (k) / 8], k))
#define ADD_PRODUCT(sums, left, right)                                                             \
    [[dont_unroll]] for (int k = 0; k < 8 * left.octets.length(); k++)                             \
        FOR_SHARE(own, sums) sums.share[own] += HALF(left.octets[k / 8], k) * RIGHT(right, k, COLUMN(own))
