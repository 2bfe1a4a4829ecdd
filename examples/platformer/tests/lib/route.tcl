# The obstacles of each level, from left to right. The bot in player.tcl runs from one to the next.

set MEADOW {
    {leap 256} {ferry 1120 1248} {ladder 1928 7} {pass_gate 136 9} {leap 2592} {hoist 2752 6} {ferry 3360 3488}
    {leap 3904}
}

set WORKS {
    {hoist 288 6} {ferry 752 912} {leap 1232} {pass_gate 115 9} {hoist 1968 6} {leap 2432} {ferry 2720 2880}
    {ladder 2952 7} {pass_gate 203 9} {leap 3664}
}
