# Plays a stage, and checks that no frame is dropped.
proc play_stage {route} {
    wait_for stage.run 30
    step 2
    set before [word frame.dropped]
    foreach leg $route {{*}$leg}
    leave
    expect_eq [expr {[word frame.dropped] - $before}] 0 "the number of dropped frames"
}

test -cold "the game can be won from power-on, without losing a life or a frame" {
    whenever robot.hurt {fail "the robot was hurt at x [x_of [robot]], floor [floor]"}
    start_game
    play_stage $::MEADOW
    play_stage $::WORKS
    wait_for page.show 30
    step
    expect {[byte music.is_playing] && [byte total_cogs] > 0}
    note "[byte total_cogs] cogs in [expr {round([machine_info time])}] s"
    press space
    wait_for page.title
}
