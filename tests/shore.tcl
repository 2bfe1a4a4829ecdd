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
    play_until {$::is_waiting} {list up}
    close_dialog
    hold up 30
    expect_eq [hero_cell] {8 3} "the hero's cell"
}

test "a sign shows its text, and leaves the level as it was" {
    start_game
    walk 9,18
    await_still_camera
    set panel [list 64 [address dialog.HIGH_Y] 128 [address dialog.HEIGHT]]
    press up
    wait_for dialog.show
    expect_eq [reg hl] [address words.signs.east] "the text"
    release up
    frames 1
    set before [pixels {*}$panel]
    wait_until {$::is_waiting}
    expect {[pixels {*}$panel] ne $before}
    close_dialog
    await_play
    expect_eq [pixels {*}$panel] $before "the picture"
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
