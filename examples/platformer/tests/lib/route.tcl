# The way through the game, in legs. Each starts where the one before it ends.

proc meadow_to_plank {} {
    stun
    walk_to 108
    jump_to 148 17
    walk_to 168
}

proc meadow_to_ladder {} {
    jump_to 196 14
    set beetle [nearest BEETLE]
    until {[x_of $beetle] > 238}
    jump_to 208 11
    stun
    walk_to 296
}

proc meadow_to_exit {} {
    climb down 20
    set beetle [stun]
    break_gate $beetle 356 49 19
    lift $beetle
    walk_to 400
    beat_spiker right
    walk_to 488
    climb up 11
    leave left
}

proc tower_to_first_gate {} {
    walk_to 78
    set beetle [nearest BEETLE]
    until {[x_of $beetle] > 148}
    jump_to 114 62
    lift [stun]
    walk_to 140
    beat_spiker right
    walk_to 232
    climb up 53
    walk_to 162
    jump_to 126 53
    walk_to 106
    jump_to 68 50
    walk_to 48
    jump_to 36 47
    jump_to 36 44
    break_gate [stun] 132 21 43
}

proc tower_to_top {} {
    walk_to 232
    climb up 34
    walk_to 176
    jump_to 136 32
    walk_to 113
    jump_to 74 32
    walk_to 24
    climb up 24
    walk_to 70
    jump_to 104 24
    walk_to 126
    jump_to 160 22
    walk_to 182
    jump_to 220 19
    jump_to 220 16
    jump_to 220 13
}

proc tower_to_exit {} {
    set beetle [stun]
    lift $beetle
    walk_to 150
    beat_spiker left
    break_gate $beetle 124 9 12
    leave left
}
