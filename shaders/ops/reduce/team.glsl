// The includer defines RESULTS, the number of partials that a lane has.
uvec4 own[RESULTS];
shared uvec4 team_partials[128 * RESULTS];

// Merges `own` over each `team` lanes, a power of two, into the first of them. All lanes must
// call it, and only once.
void merge_team(uint team) {
    for (uint reach = team / 2; reach > 0; reach /= 2) {
        // A lane writes once, in the step in which it leaves, so no step overwrites another's.
        uint member = LANE & (team - 1);
        if (member >= reach && member < 2 * reach)
            EACH(i, RESULTS) team_partials[128 * i + LANE] = own[i];
        barrier();
        if (member < reach)
            EACH(i, RESULTS) own[i] = merge(own[i], team_partials[128 * i + LANE + reach]);
    }
}
