// A refined model's own list of hits, and the boxes that follow its keys in the same buffer.
// The including shader's push block has hits_size, ranked and survivors.
//
// Thinning ranks the boxes, best first, and sets a bit for each that no better one overlaps. The
// passes after it take the boxes of those bits.
#define HITS_BINDING 0
#define HITS_SIZE hits_size
#include "passes/boxes/hits.glsl"
#include "passes/boxes/edges.glsl"

struct Proposal {
    ivec4 rect;
    float score, svm_score;
    uint model_and_level;
};

const uint PROPOSAL_WORDS = 8;
const uint NO_SURVIVOR = ~0u;

// `list` is the first word of an array of them.
Proposal load_proposal(uint list, uint index) {
    uint at = list + PROPOSAL_WORDS * index;
    return Proposal(ivec4(HITS(at), HITS(at + 1), HITS(at + 2), HITS(at + 3)),
                    uintBitsToFloat(HITS(at + 4)), uintBitsToFloat(HITS(at + 5)), HITS(at + 6));
}

void store_proposal(uint list, uint index, Proposal proposal) {
    uint at = list + PROPOSAL_WORDS * index;
    [[unroll]] for (uint i = 0; i < 4; i++)
        HITS(at + i) = uint(proposal.rect[i]);
    HITS(at + 4) = floatBitsToUint(proposal.score);
    HITS(at + 5) = floatBitsToUint(proposal.svm_score);
    HITS(at + 6) = proposal.model_and_level;
}

// The place of set bit number `wanted`, counted from 0.
uint find_bit(uint bits, uint wanted) {
    uint place = 0;
    [[unroll]] for (uint width = 16; width > 0; width /= 2) {
        uint below = uint(bitCount(bits >> place & (1u << width) - 1));
        place += wanted >= below ? width : 0;
        wanted -= wanted >= below ? below : 0;
    }
    return place;
}

// The rank of survivor number `wanted`, or NO_SURVIVOR. The bits take `words`, a multiple of 8.
uint find_survivor(uint wanted, uint words, out uint total) {
    uvec3 found = uvec3(0); // The word, its place, and the survivors before it.
    total = 0;
    [[dont_unroll]] for (uint first = 0; first < words; first += 8) {
        [[unroll]] for (uint i = 0; i < 8; i++) {
            uint bits = HITS(survivors + first + i);
            found = mix(found, uvec3(bits, first + i, total), bvec3(total <= wanted));
            total += uint(bitCount(bits));
        }
    }
    return wanted < total ? 32 * found.y + find_bit(found.x, wanted - found.z) : NO_SURVIVOR;
}

// The network sees every box as one of the trim's shape. This is the height of that box.
int fitted_height(ivec4 rect, int of_width, int of_height) {
    return max((of_width * rect.z + of_height * rect.w + 128) >> 8, 1);
}
