proc x {} {dict get [lindex [actors] 0] x}

test "nothing moves or sounds until the second ESC" {
    frames 30
    set before [pixels]
    hold esc 2
    hold right 20
    expect {[x] == 16 && [is_silent] && [pixels] ne $before}
    hold esc 2
    frames 3
    expect {[pixels] eq $before}
    hold right 20
    expect_eq [x] 36
    wait_until {![is_silent]} 2
}
