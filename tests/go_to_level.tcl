proc expect_new_game_in {name} {
    await_play
    expect {[is_in $name]}
    expect_eq [list [hearts] [byte hero.gems] [byte hero.keys]] [list [address hero.MOST_HEARTS] 0 0] "hearts, gems and keys"
    expect_eq [byte vdp.darkness] 0 "the darkness"
}

test "go_to_level starts a new game in a level, from the title and from play" {
    await_menu
    go_to_level cave
    expect_new_game_in cave
    cross_cave
    expect {[is_in tower]}

    climb_tower
    foreach count {hero.hearts hero.gems hero.keys progress.gems} {set_byte $count 2}
    go_to_level cave
    expect_new_game_in cave
    cross_cave
    expect {[is_in tower]}

    tap esc
    close_dialog esc
    await_menu
    tap esc
    wait_for quit.game
}
