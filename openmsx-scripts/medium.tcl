# The disk or the cartridge that the game is played from.

# `disk` or `rom`.
proc target {} {
    return $::msxkit::target
}

proc msxkit::drive {args} {
    [expr {[target] eq "disk" ? "diska" : "carta"}] {*}$args
}

# Write-protects the disk: openMSX never writes to a packed image.
proc protect_disk {} {
    if {[target] ne "disk"} {error "the game is a cartridge; ask `target` first"}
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
    file copy -force $image $::msxkit::medium
    file delete $image
    drive $::msxkit::medium
}
