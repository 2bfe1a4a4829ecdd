proc jump_height {frames_held} {
    set ground [feet_of [robot]]
    set top $ground
    press space
    step
    until {[is_standing]} {
        if {[incr frames_held -1] == 0} {release space}
        if {[feet_of [robot]] < $top} {set top [feet_of [robot]]}
    }
    release space
    step
    expr {$ground - $top}
}

proc walk_into_beetle {} {
    press right
    until {[is_in [robot] robot.reels]}
    release right
}

test "a jump is higher while the button is held" {
    start_game
    set low [jump_height 1]
    set high [jump_height 30]
    expect {$low < 24 && $high > 32}
}

test "a plank lets the robot up, holds it, and lets it down" {
    start_game
    meadow_to_plank
    tap down
    until {[is_standing]}
    expect_eq [floor] 20
    jump_to 168 17
}

test "a ladder leads down and up, and holds the robot half way" {
    start_game
    meadow_to_plank
    meadow_to_ladder
    press down
    until {[floor] >= 15}
    release down
    step 30
    expect_eq [floor] 15
    climb down 20
    climb up 11
}

test "a beetle is stunned, carried and thrown, and wakes after a miss" {
    start_game
    set beetle [stun]
    lift $beetle
    walk_to 40
    expect_eq [x_of $beetle] [x_of [robot]]
    expect_eq [feet_of $beetle] [word_of [robot] y]
    throw left
    expect {[is_in $beetle beetle.flies]}
    walk_to 100
    until {[is_in $beetle beetle.walks]}
}

test "a beetle that is thrown into the spikes comes out again" {
    start_game
    set beetle [stun]
    lift $beetle
    walk_to 76
    throw right
    until {[feet_of $beetle] > 21 * 8}
    until {[is_in $beetle beetle.lies]}
    expect_eq [feet_of $beetle] [expr {20 * 8}]
}

test "the spikes cost a life, and the level starts again with its cogs" {
    start_game
    set start [x_of [robot]]
    stun
    walk_to 80
    jump_to 80 20
    expect_eq [byte stage.cogs] 1
    until {[is_in [robot] robot.reels]} {steer 124}
    release left right
    wait_for stage.set_up
    step
    expect_eq [list [byte lives] [byte stage.cogs] [x_of [robot]]] [list 2 0 $start]
}

test "the last life leads to game over, and ESC on the title quits" {
    start_game
    foreach lives {3 2 1} {
        until {[is_in [robot] robot.plays]}
        expect_eq [byte lives] $lives
        walk_into_beetle
    }
    wait_for page.game_over
    step
    tap space
    step
    press esc
    wait_for quit.game
}

test "a stage's last cog earns a life" {
    start_game
    set_byte stage.cogs [expr {[byte stage.now.cogs] - 1}]
    stun
    walk_to 80
    jump_to 80 20
    expect_eq [list [byte lives] [byte status.shown_lives]] {4 4}
}

test "landing on a spiker hurts" {
    start_game
    meadow_to_plank
    meadow_to_ladder
    climb down 20
    break_gate [stun] 356 49 19
    walk_to 412
    set spiker [nearest SPIKER]
    until {[gap_to $spiker] < 30}
    press space
    until {[is_in [robot] robot.reels]} {steer [x_of $spiker]}
    expect {[floor] < 19 && [is_in $spiker foe.spiker_walks]}
}

test "landing on a flyer beats it" {
    start_game
    meadow_to_plank
    meadow_to_ladder
    set flyer [nearest FLYER]
    until {[gap_to $flyer] > 60}
    until {[gap_to $flyer] < 36}
    press space
    until {[is_in $flyer puff.bursts]} {steer [x_of $flyer]}
    expect {[is_in [robot] robot.plays]}
}
