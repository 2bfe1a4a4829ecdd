proc expect_new_game_in {name} {
    wait_for actor.update 30
    until {[is_standing]}
    expect_eq [word level.current] [address levels.$name] "the level"
    expect_eq [list [byte lives] [byte stage.cogs] [byte total_cogs]] [list [address START_LIVES] 0 0] "lives and cogs"
    expect_eq [byte vdp.darkness] 0 "the darkness"
}

test "go_to_level starts a new game in a level, from the title and from play" {
    step
    go_to_level tower
    expect_new_game_in tower
    until {[byte lives] < [address START_LIVES]} {steer [x_of [nearest BEETLE]]}
    release left right
    wait_for stage.run
    step 10

    go_to_level tower
    expect_new_game_in tower
    foreach leg {tower_to_first_gate tower_to_top tower_to_exit} {$leg}
    wait_for page.ending
    step
    press space
    wait_for page.title
}
