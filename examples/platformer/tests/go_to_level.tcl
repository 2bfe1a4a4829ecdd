proc expect_new_game_in {name} {
    wait_for actor.update 30
    until {[is_standing]}
    expect_eq [word level.current] [address levels.$name] "the level"
    expect_eq [list [byte lives] [byte stage.cogs] [byte total_cogs]] {3 0 0} "lives and cogs"
    expect_eq [byte vdp.darkness] 0 "the darkness"
}

test "go_to_level starts a new game in a level, from the title and from play" {
    step
    go_to_level works
    expect_new_game_in works
    until {[byte lives] < 3} {steer [x_of [nearest SPIKER]]}
    release left right
    wait_for stage.run
    step 10

    go_to_level works
    expect_new_game_in works
    skip_to [expr {[word level.width] - 80}]
    leave
    wait_for page.ending
    step
    press space
    wait_for page.title
}
