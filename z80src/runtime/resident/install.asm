; Takes over bios.H_TIMI, and gives it back.
        MODULE frame

; clobbers: all
install:
        di
        ld hl,bios.H_TIMI
        ld de,old_hook
        ld bc,bios.HOOK_SIZE
        ldir
        ld a,(bios.SECONDARY_SLOTS)
        ld (hook.secondary),a
        in a,(port.PRIMARY_SLOTS)
        ld (hook.primary),a
        ld hl,hook.if_other
        ld a,(slots.has_far)
        or a
        jr z,.near
        ld (hl),opcode.JR_                      ; two registers do not tell which slots are selected
.near:  call z,open_shortcut
        ld a,opcode.JP_
        ld hl,hook
        ld (bios.H_TIMI),a
        ld (bios.H_TIMI + 1),hl
        ei
        ret

; Fills `shortcut` in, if the old hook is `rst $30` to a ROM in page 1 or to the BIOS.
open_shortcut:
        ld a,(old_hook)
        cp opcode.CALLF
        ret nz
        ld hl,(old_hook + 2)
        ld (shortcut.routine),hl
        ld a,(old_hook + 1)
        add hl,hl
        ret c
        add hl,hl
        jr c,.have_slot
        ld hl,bios.EXPTBL
        cp (hl)
        ret nz
        ld a,(dos.RAM_SLOTS + 1)
.have_slot:
        push af
        call .find_entry
        ld (shortcut.rom_entry),hl
        add a,a
        add a,a
        ld hl,slots.system.primary
        xor (hl)
        and SLOT_PRIMARY << 2
        xor (hl)
        ld (shortcut.primary),a
        ; In an expanded slot other than page 3's, this choice stays when RAM is selected again.
        pop af
        call .select
        ld (shortcut.secondary),a
        ld a,(dos.RAM_SLOTS + 1)
        call .select
        ld (shortcut.old_value),a
        ld (shortcut.entry),hl
        ld (shortcut.old_entry),hl
        ld hl,(shortcut.rom_entry)
        ld a,(hl)
        ld (shortcut.rom_value),a
        ld a,(slots.call_in.inverted)
        ld hl,hook.secondary
        xor (hl)
        ld (shortcut.old_secondary),a
        ld a,(hook.primary)
        ld (shortcut.old_primary),a
        ld a,opcode.JR_NZ
        ld (shortcut.if_changed),a
        ret
; Lets the BIOS select slot A in page 1. Gives hl = the entry of page 3's slot in bios.SLTTBL, and a = its value.
.select:
        ld h,$40
        ld ix,bios.ENASLT
        call slots.call_in_system
        ld a,(dos.RAM_SLOTS + 3)
        call .find_entry
        ld a,(hl)
        ret
; Gives hl = the entry of slot A in bios.SLTTBL, and a = its primary slot.
.find_entry:
        and SLOT_PRIMARY
        ld hl,bios.SLTTBL
        ld e,a
        ld d,0
        add hl,de
        ret

; out: interrupts off
; clobbers: f, bc, de, hl
remove:
        di
        ld hl,old_hook
        ld de,bios.H_TIMI
        ld bc,bios.HOOK_SIZE
        ldir
        ret

        ENDMODULE
