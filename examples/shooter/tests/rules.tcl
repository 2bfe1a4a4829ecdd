proc first {pattern} {lindex [actors $pattern] 0}

# Makes the ship invincible for about four seconds.
proc shield {} {set_byte [word ship.self]+Actor.blink 255}

proc ram_a_foe {} {
    until {![ship_is flies]} {
        set ray [first RAY]
        if {$ray ne ""} {steer_to [lindex [motion_of $ray] 0] 60}
    }
    steer 0 0
}

test "the ship stays on the screen while the level scrolls, and a pause holds everything" {
    start_game
    set camera [word camera.y]
    steer 1 1
    step 70
    steer 0 0
    expect_eq [ship_place] {248 184}
    expect {[word camera.y] < $camera - 40}
    tap space
    expect_eq [llength [shots]] 1 "the shots from the corner"
    tap m
    set before [list [word camera.y] [actors] [shots]]
    step 30
    expect_eq [list [word camera.y] [actors] [shots]] $before
    expect_eq [dialog_text] "PAUSED\n> FLY ON\n> GIVE UP"
    tap space
    wait_for stage.run
    step 2
    expect {[word camera.y] < [lindex $before 0]}
    tap esc
    wait_until {[byte dialog.is_waiting]}
    press esc
    wait_for page.title
}

test "a pod holds power, which shots pass through and the ship takes" {
    start_game
    press space
    until {[is_there prize.power]} {shield; fly}
    set prize [dict get [first prize.power] address]
    whenever foe.is_shot "if {\[reg ix\] == $prize} {fail {the prize was shot}}"
    for {set count 0} {$count < 8} {incr count} {
        steer_to [lindex [motion_of [first prize.power]] 0] 184
        step 5
    }
    until {[byte ship.power] == 2} {shield; fly}
    step 12
    expect {[llength [shots ship.twin]] > 0 && [score] >= 100}
}

test "a crash costs a life and a step of power, and the last one ends the game" {
    start_game
    set_byte ship.lives 2
    set_byte ship.power 3
    ram_a_foe
    until {[ship_is flies]}
    expect_eq [list [byte ship.lives] [byte ship.power]] {1 2}
    expect {[byte [word ship.self]+Actor.blink] > 0}
    set_byte [word ship.self]+Actor.blink 0
    ram_a_foe
    wait_for page.game_over
    step
    tap space
    press esc
    wait_for quit.game
}

test "go_to_level starts a new game in a stage" {
    start_game
    set_byte ship.lives 1
    go_to_level foundry
    await_stage
    expect_eq [list [word level.current] [byte ship.lives]] [list [address levels.foundry] [address START_LIVES]]
    until {[is_there SAW]}
}
