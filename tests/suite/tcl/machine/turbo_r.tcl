# C-BIOS has no CHGCPU, so a breakpoint stands in for it.
proc start_as {version} {
    set ::modes {}
    # It has just read MSXVER.
    wait_for loader.select_z80+3 60
    reg a $version
    debug set_bp [address bios.CHGCPU] {![msxkit::is_in_ram 0]} {
        lappend ::modes [reg a]
        reg pc [peek16 [reg sp]]
        reg sp [expr {[reg sp] + 2}]
    }
    wait_for frame.wait 60
    return $::modes
}

test -cold "a turbo R is asked for the Z80 once" {expect_eq [start_as 3] 128}
test -cold "an MSX2+ is not" {expect_eq [llength [start_as 2]] 0}
