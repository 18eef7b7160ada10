shared uvec4 team_partials[128];

// Merges each run of `team` lanes, a power of two, for its first lane. All lanes must call it.
uvec4 merge_team(uvec4 own, uint team) {
    for (uint reach = team / 2; reach > 0; reach /= 2) {
        // A lane writes once, in the step in which it leaves, so no step overwrites another's.
        uint member = LANE & (team - 1);
        if (member >= reach && member < 2 * reach)
            team_partials[LANE] = own;
        barrier();
        if (member < reach)
            own = merge(own, team_partials[LANE + reach]);
    }
    barrier();
    return own;
}
