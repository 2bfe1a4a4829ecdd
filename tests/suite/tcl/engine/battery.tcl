source [file dirname [info script]]/saving.tcl

test "a cut after any byte of a write leaves the old save or the new" {
    set old [string repeat a 1000]
    save 0 $old
    set ram [lsearch -inline [debug list] "*.rom* SRAM"]
    foreach count {1 2 3 4 5 6 7 500 1005 1006 1024} {
        set new [string repeat [expr {10 + [incr number]}] 500]
        set before [debug read_block $ram 0 8192]
        expect_eq [save 0 $new] DONE
        set after [debug read_block $ram 0 8192]
        set copy [expr {[string range $before 0 1023] eq [string range $after 0 1023] ? 1024 : 0}]
        debug write_block $ram [expr {$copy + $count}] [string range $before $copy+$count $copy+1024]
        set found [load_saved 0]
        expect_eq $found [expr {$count < 1006 ? $old : $new}] "the save after $count bytes"
        set old $found
    }
}

test "a cartridge without the RAM says so, and the game goes on" {
    carta eject
    carta $::msxkit::medium -romtype ASCII8
    restart
    expect_eq [list [save 0 lost] [load_saved 0]] {UNAVAILABLE UNAVAILABLE}
    call level.load hl levels.field
    expect_eq [word level.height] 128
}
