# Keeps a played cartridge's battery RAM in a file beside it, whatever build is in the slot.

proc msxkit::battery_file {} {
    return [file rootname $::msxkit::medium].sram
}

proc msxkit::store_battery_ram {} {
    file mkdir [file dirname [battery_file]]
    set file [open [battery_file].new wb]
    puts -nonewline $file [debug read_block [battery_ram] 0 [debug size [battery_ram]]]
    close $file
    file rename -force [battery_file].new [battery_file]
}

proc msxkit::restore_battery_ram {} {
    set bytes ""
    if {[file exists [battery_file]]} {
        set file [open [battery_file] rb]
        set bytes [read $file]
        close $file
    }
    fill_battery_ram $bytes
}

if {$::msxkit::mapper ne ""} {
    msxkit::on_attach {
        restore_battery_ram
        at save.write.written msxkit::store_battery_ram
    }
}
