test "spikes hurt, and throw the hero back" {
    start_game
    cross_shore
    walk 5,32 5,28 8,27
    set ::has_stepped_on_spikes 0
    whenever hero.hurt {set ::has_stepped_on_spikes [expr {[hero_cell] eq {9 27}}]}
    play_until {$::has_stepped_on_spikes} {list right}
    frame_with {}
    frames [address hero.REEL_FRAMES]
    expect {[hearts] < [address hero.MOST_HEARTS]}
    expect {[lindex [hero_cell] 0] < 9}
}
