test -cold "nothing is sent to the OPLL's ports, and the player walks" {
    debug set_watchpoint write_io {0x7C 0x7D} {} {error "the OPLL was written"}
    wait_for frame.wait 60
    hold right 20
    frames 300
    expect_eq [word player.x] 36
    hold esc 30
}
