source [file dirname [info script]]/compare.tcl
source [file dirname [info script]]/listening.tcl

# The primary register, and the secondary one of each expanded slot.
proc slot_registers {} {
    set secondaries [lmap slot {0 1 2 3} {
        expr {[machine_info issubslotted $slot] ? [debug read "slotted memory" [expr {$slot * 0x40000 + 0xFFFF}]] : "-"}
    }]
    list [debug read ioports 0xA8] {*}$secondaries
}

test "the hook is in page 3, and counts each VSYNC once" {
    expect_eq [byte 0xFD9F] 0xC3
    expect {[word 0xFDA0] >= 0xC000}
    frames 1
    lassign [list [word frame.count] [machine_info VDP_frame_count]] counted shown
    seconds 5
    frames 1
    expect_eq [expr {[word frame.count] - $counted}] [expr {[machine_info VDP_frame_count] - $shown}] "the frames counted"
}

test -cold "the old hook is called every frame with the VDP's status, even through rst 30" {
    wait_for frame.install 60
    # The old hook becomes a far call to CHSNS, which nothing else calls.
    debug write_block memory 0xFD9F [binary format ccsc 0xF7 [byte bios.EXPTBL] 0x9C 0xC9]
    wait_for frame.wait 60
    set ::calls 0
    debug set_bp 0x9C {![msxkit::is_in_ram 0x9C] && [reg a] & 0x80} {incr ::calls}
    frames 1
    hold right 20
    expect_eq $::calls 20
    expect_eq [word player.x] 36
}

test -cold "the music goes on whichever slots are paged in, and they stay" {
    begin_song
    wait_for frame.wait
    debug write_block memory [address memory.DISK_BUFFER] [binary format H* fb7618fc]
    reg pc [address memory.DISK_BUFFER]
    # As during a BIOS call: the BIOS in pages 0 and 1, nothing in page 2, and ROMs chosen in slots 2 and 3.
    set page_3 [expr {[debug read ioports 0xA8] & 0xC0}]
    foreach {slot pages_0_to_2} {0 0x00 2 0x3F 3 0x1C} {
        if {![machine_info issubslotted $slot]} continue
        debug write ioports 0xA8 [expr {$slot << 6}]
        poke 0xFFFF [expr {~[peek 0xFFFF] & 0xC0 | $pages_0_to_2}]
    }
    foreach primary {0x10 0x3C} {
        debug write ioports 0xA8 [expr {$page_3 | $primary}]
        frames 1
        set before [slot_registers]
        set ::written {}
        expect_song 100
        expect_eq [slot_registers] $before "the slots"
        wait_for memory.DISK_BUFFER
    }
}

test -cold "ESC restores the hook, silences the chips and leaves for a text screen" {
    wait_for frame.install 60
    set old_hook [bytes 0xFD9F 5]
    wait_for frame.wait 60
    wait_until {![is_silent]}
    press esc
    seconds 2
    expect_eq [bytes 0xFD9F 5] $old_hook "the hook"
    expect {[is_silent]}
    record_sound written
    frames 60
    expect_eq $::written {}
    expect {[string match "*The game has ended.*" [screen_text]]}
    expect_eq [getcolor 15] 777
}

test "a wait never ends while the disk ROM's hook hides the game's RAM" {
    for {set wait 0} {$wait < 500} {incr wait} {
        seconds 0.0013
        expect {[msxkit::is_in_ram 0] && [msxkit::is_in_ram 0x4000]}
    }
}
