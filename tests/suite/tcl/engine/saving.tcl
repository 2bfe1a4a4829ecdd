# What holds for saves on both media.
source [file dirname [info script]]/common.tcl

proc result {registers} {
    foreach name {DONE NOTHING PROTECTED OTHER_DISK FAILED UNAVAILABLE} {
        if {[dict get $registers a] == [address save.$name]} {
            expect_eq [expr {[dict get $registers f] >> 6 & 1}] [expr {$name eq "DONE"}] "the zero flag"
            return $name
        }
    }
}

proc save {slot text} {
    debug write_block memory [address scratch] $text
    result [call save.write a $slot hl scratch bc [string length $text]]
}

proc load_saved {slot} {
    debug write_block memory [address scratch] [string repeat ? 1020]
    set registers [call save.read a $slot hl scratch bc 1020]
    if {[result $registers] ne "DONE"} {return [result $registers]}
    debug read_block memory [address scratch] [dict get $registers bc]
}

test "slots keep their own saves through a reset" {
    expect_eq [load_saved 0] NOTHING
    set long [string repeat 0123456789 101]12345678
    expect_eq [list [save 0 one] [save 3 $long] [save 0 two] [save 1 gone]] {DONE DONE DONE DONE}
    expect_eq [result [call save.erase a 1]] DONE
    expect_eq [list [save 4 x] [save 3 ${long}9]] {FAILED FAILED}
    restart
    expect_eq [lmap slot {0 1 2 3} {load_saved $slot}] [list two NOTHING NOTHING $long]
    call save.read a 0 hl scratch bc 2
    expect_eq [debug read_block memory [address scratch] 4] tw23
}
