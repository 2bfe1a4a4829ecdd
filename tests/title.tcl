test "a new disk offers only a new game, and ESC quits" {
    await_menu
    expect_picture title
    tap down
    expect_eq [byte screens.choice] [address screens.NEW_GAME_Y] "the pointer's line"
    tap esc
    wait_for quit.game
}

test -if {[has_drive]} "after a reset, the game continues at the last level's start" {
    start_game
    walk 7,20 13,20 14,20 7,20
    cross_shore
    set gems [byte hero.gems]
    expect {$gems >= 2}
    restart
    start_game
    expect {[is_in cave]}
    expect_eq [byte hero.gems] $gems "the number of gems"

    tap esc
    close_dialog esc
    await_menu
    tap up
    start_game
    expect {[is_in shore]}
    expect_eq [byte hero.gems] 0 "the number of gems in a new game"
}

test -if {[has_drive]} "a write-protected disk gets a notice, and the game goes on" {
    await_menu
    protect_disk
    tap space
    wait_for dialog.show 30
    expect_eq [reg hl] [address words.protected] "the text"
    close_dialog
    walk 7,16
}

test -if {![has_drive]} "where nothing can be saved, a reset leads to a new game" {
    go_to_level cave
    await_play
    expect {[byte save.last_result] != [address save.DONE]}
    if {[target] eq "rom"} {expect_eq [byte save.last_result] [address save.UNAVAILABLE]}
    restart
    start_game
    expect_eq [current_level] shore
}
