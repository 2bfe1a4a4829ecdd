test "a new disk offers only a new game, and ESC quits" {
    await_menu
    expect_picture title
    expect_eq [menu_items] {{New game} English}
    tap esc
    wait_for quit.game
}

test "the title chooses the language, which the signs then speak" {
    await_menu
    tap down
    tap space
    await_menu
    expect_eq [menu_items] {{Nueva partida} Español}
    tap space
    await_menu
    expect_picture japanese 0 176 256 36
    tap up
    start_game
    walk 9,18
    play_until {[is_talking]} {list up}
    expect {[string match "とうだいの ひが きえた*" [read_page]]}
}

test -if {[can_save]} "after a reset, the game continues at the last level's start" {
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
    expect_eq [reg hl] [address texts.protected] "the text"
    close_dialog
    walk 7,16
}

test -if {![can_save]} "where nothing can be saved, a reset leads to a new game" {
    go_to_level cave
    await_play
    expect {[byte save.last_result] != [address save.DONE]}
    restart
    start_game
    expect_eq [current_level] shore
}
