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

proc take_first_cog {} {
    skip_to 216
    leap 256
}

test "a jump is higher while the button is held" {
    start_game
    set low [jump_height 1]
    set high [jump_height 30]
    expect {$low < 24 && $high > 48}
}

test "the robot keeps its feet on the ground up a hill and down" {
    start_game
    skip_to 340
    set floors {}
    press right
    until {[x_of [robot]] > 500} {
        expect {[is_standing]}
        lappend floors [floor]
    }
    expect_eq [list [tcl::mathfunc::min {*}$floors] [floor]] {8.0 10.0} "the highest floor and the last"
}

test "a plank lets the robot up, holds it, and lets it down" {
    start_game
    skip_to 528
    jump_to 528 7
    tap down
    until {[is_standing]}
    expect_eq [floor] 10.0
}

test "a ladder leads up and down, and holds the robot half way" {
    start_game
    skip_to 1900
    ladder 1928 7
    press down
    until {[floor] >= 8.5}
    release down
    set floor [floor]
    step 30
    expect_eq [floor] $floor
    climb down 10
}

test "a beetle is stunned, carried and thrown, and wakes after a miss" {
    start_game
    set beetle [stun]
    lift $beetle
    walk_to 100
    expect_eq [x_of $beetle] [x_of [robot]]
    expect_eq [feet_of $beetle] [word_of [robot] y]
    throw left
    expect {[is_in $beetle beetle.flies]}
    walk_to 124
    until {[is_in $beetle beetle.walks]}
}

test "a beetle that is thrown into the spikes comes out again" {
    start_game
    set beetle [stun]
    lift $beetle
    walk_to 204
    throw right
    until {[feet_of $beetle] > 11 * 16}
    until {[is_in $beetle beetle.lies]}
    expect {[feet_of $beetle] <= 10 * 16}
}

test "the spikes cost a life, and the robot goes back to the last sign with its cogs" {
    start_game
    take_first_cog
    skip_to 1020
    until {[is_in [robot] robot.reels]} {steer 1200}
    release left right
    wait_for stage.set_up
    wait_for stage.run
    expect_eq [list [byte lives] [byte stage.cogs]] {2 1} "lives and cogs"
    expect {[is_kind SIGN [expr {[x_of [robot]] / 16}] 9] || [is_kind SIGN [expr {[word_of [robot] x] / 16}] 9]}
    expect {![is_kind COG 17 6]}
}

test "a lift that presses the robot against the ceiling hurts it" {
    step
    go_to_level works
    wait_for stage.run
    skip_to 1900
    walk_to 1958
    until {[is_in [robot] robot.reels]}
    expect {[floor] < 4}
}

test "the title explains the game, and ESC pauses it" {
    step
    expect_eq [menu_items] {Play {How to play}}
    foreach key {down space} {tap $key; step}
    until {[byte dialog.is_waiting]}
    expect {[string match "SPACE jumps.*or a gate." [dialog_text]]}
    foreach key {space up} {tap $key; step}
    start_game
    step
    tap esc
    until {[byte dialog.is_waiting]}
    expect_eq [dialog_text] "Paused\n> Play on\n> Give up"
    tap space
    wait_for stage.run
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
    take_first_cog
    expect_eq [list [byte lives] [byte status.shown_lives]] {4 4}
}

test "landing on a spiker hurts, and a thrown beetle beats it" {
    start_game
    skip_to 560
    set beetle [stun]
    lift $beetle
    walk_to 690
    beat_spiker right
    skip_to 1290
    set spiker [nearest SPIKER]
    until {[gap_to $spiker] < 36} {steer [x_of $spiker]}
    press space
    until {[is_in [robot] robot.reels]} {steer [x_of $spiker]}
    expect {[floor] < 9.5 && [is_in $spiker foe.spiker_walks]}
}

test "landing on a flyer beats it" {
    start_game
    skip_to 1630
    set flyer [nearest FLYER]
    until {[gap_to $flyer] < 40} {steer [x_of $flyer]}
    press space
    until {[is_in $flyer puff.bursts]} {steer [x_of $flyer]}
    expect {[is_in [robot] robot.plays]}
}
