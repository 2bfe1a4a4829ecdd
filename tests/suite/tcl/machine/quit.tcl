test "Disk BASIC is started in the disk ROM's slot" {
    # MSX-DOS 2's kernel has nothing here.
    set_word dos.H_BDOS 0
    debug set_bp [address dos.START_BASIC] {![msxkit::is_in_ram 0x4000]} {lappend ::slots [get_selected_slot 1]}
    press esc
    wait_until {[info exists ::slots]}
    expect_eq [lindex $::slots 0] {3 3}
}
