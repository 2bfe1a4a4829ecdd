test "the second item doubles the speed" {
    wait_until {[menu_items] eq {Stroll Sprint Quit}}
    tap down space
    wait_until {[actors] ne {}}
    frames 5
    hold right 10
    expect_eq [dict get [lindex [actors] 0] x] 36
}
