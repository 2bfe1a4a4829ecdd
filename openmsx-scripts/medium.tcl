# The disk or the cartridge that the game is played from.

# `disk` or `rom`.
proc target {} {
    return $::msxkit::target
}

# Whether the game is on a disk that can be changed and written to.
proc has_drive {} {
    expr {[target] eq "disk" && [llength [info commands ::diska]]}
}

# Whether `save.write` can work: on such a disk, or on a cartridge with battery RAM.
proc can_save {} {
    expr {[has_drive] || $::msxkit::mapper ne ""}
}

proc msxkit::battery_ram {} {
    lsearch -inline [debug list] "*[file tail $::msxkit::medium]* SRAM"
}

# openMSX keeps a copy of its own, which may be that of another game with this name.
proc msxkit::fill_battery_ram {bytes} {
    debug write_block [battery_ram] 0 [binary format a[debug size [battery_ram]] $bytes]
}

proc msxkit::drive {args} {
    [expr {[target] eq "disk" ? "diska" : "carta"}] {*}$args
}

# Write-protects the disk: openMSX never writes to a packed image.
proc protect_disk {} {
    if {![has_drive]} {error "there is no drive; write the test with -if \{\[has_drive\]\}"}
    msxkit::drive eject
    set plain [open $::msxkit::medium rb]
    set packed [zlib push gzip [open $::msxkit::medium.gz wb]]
    fcopy $plain $packed
    close $plain
    close $packed
    msxkit::drive $::msxkit::medium.gz
}

proc msxkit::replace_medium {image} {
    drive eject
    # build/ may have been deleted while the game ran.
    file mkdir [file dirname $::msxkit::medium]
    file copy -force $image $::msxkit::medium
    file delete $image
    drive $::msxkit::medium {*}[expr {$::msxkit::mapper eq "" ? "" : "-romtype $::msxkit::mapper"}]
}
