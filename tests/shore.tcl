proc bar_hearts {} {pixels [address status.HEARTS_X] [address status.TEXT_Y] 48 8}

# Walks into the nearest crab, with the sword sheathed, until he has lost a heart.
proc get_hurt {} {
    set ::fights 0
    set crab [find_foe CRAB]
    set before [hearts]
    play_until {[hearts] < $before} {keys_towards {*}[middle $crab]}
    frame_with {}
}

test "a door stays shut without a key" {
    start_game
    walk 7,16 19,16 22,16 26,16 26,5 20,5 8,5 8,3
    play_until {[is_talking]} {list up}
    expect_eq [read_page] [text_at texts.locked] "the text"
    close_dialog
    hold up 30
    expect_eq [hero_cell] {8 3} "the hero's cell"
}

test "a sign shows its text, and leaves the level as it was" {
    start_game
    walk 9,18
    await_still_camera
    set panel [list 64 [address HIGH_DIALOG] 128 [address dialog.HEIGHT]]
    press up
    wait_for dialog.show
    release up
    set before [pixels {*}$panel]
    expect_eq [read_page] "The lighthouse is dark! Go\neast, over the bridge." "the text"
    expect {[pixels {*}$panel] ne $before}
    close_dialog
    await_play
    expect_eq [pixels {*}$panel] $before "the picture"
}

test "the shop heals the hero for three gems" {
    start_game
    walk 7,16 5,16
    set_byte hero.gems 4
    set_byte hero.hearts 2
    play_until {[is_talking]} {list up}
    expect_eq [current_scene] shop
    close_dialog
    expect_eq [read_page] "You have 4. A cup?\n> Yes, please\n> No, thanks"
    close_dialog
    expect_eq [read_page] [text_at texts.thanks]
    close_dialog
    expect_eq [list [hearts] [byte hero.gems]] [list [address hero.MOST_HEARTS] 1] "hearts and gems"
}

test "a hit takes one heart, knocks the hero back and spares him for a while" {
    start_game
    walk 7,20 13,20
    set full [bar_hearts]
    set before [hearts]
    get_hurt
    set place [hero_place]
    frames 10
    expect {[hero_place] ne $place}
    expect {[bar_hearts] ne $full}
    set crab [find_foe CRAB]
    play_until {[field [word hero.self] blink] < 5} {keys_towards {*}[middle $crab]}
    expect_eq [hearts] [expr {$before - 1}] "the number of hearts"
}

test "death starts the level again" {
    start_game
    set start [hero_place]
    walk 7,20 13,20
    expect_eq [byte hero.gems] 1 "the number of gems"
    while {[hearts] > 0} get_hurt
    wait_for play.set_up
    await_play
    expect_eq [hero_place] $start "the hero's place"
    expect_eq [hearts] [address hero.MOST_HEARTS] "the number of hearts"
    expect_eq [byte hero.gems] 0 "the number of gems"
    walk 7,20 13,20
    expect_eq [byte hero.gems] 1 "the number of gems, which are back in their places"
}
