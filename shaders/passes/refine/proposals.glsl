// A refined model's own list of hits, and the boxes that follow its keys in the same buffer.
// The including shader's push block has hits_size.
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

// The network sees every box as one of the trim's shape. This is the height of that box.
int fitted_height(ivec4 rect, int of_width, int of_height) {
    return max((of_width * rect.z + of_height * rect.w + 128) >> 8, 1);
}
