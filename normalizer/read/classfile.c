#include "normalizer/read/classfile.h"

#include "normalizer/names.h"

enum {
    TAG_UTF8 = 1,
    TAG_LONG = 5,
    TAG_DOUBLE = 6,
    TAG_CLASS = 7,
    TAG_STRING = 8,
    TAG_NAME_AND_TYPE = 12,
    ACCESS_PRIVATE_OR_STATIC = 2 | 8
};

typedef struct {
    uint32_t tag;
    const char *text; // a Utf8 entry's
    uint32_t link;    // a Class or NameAndType entry's name, or a String's text
    uint32_t type;    // a NameAndType entry's descriptor
} Constant;

// Reading past the end yields zeros and sets `broken`, so that no single read needs a check.
typedef struct {
    Arena *arena;
    const uint8_t *bytes;
    size_t at, size;
    bool broken;
    Constant *constants;
    uint32_t constant_count;
} Cursor;

static bool skip(Cursor *cursor, size_t size) {
    cursor->broken |= size > cursor->size - cursor->at;
    if (!cursor->broken) cursor->at += size;
    return !cursor->broken;
}

static uint32_t number(Cursor *cursor, size_t size) {
    uint32_t value = 0;
    if (!skip(cursor, size)) return 0;
    for (size_t i = cursor->at - size; i < cursor->at; i++) value = value << 8 | cursor->bytes[i];
    return value;
}

static const char *text_at(const Cursor *cursor, uint32_t index) {
    return index < cursor->constant_count && cursor->constants[index].text
               ? cursor->constants[index].text
               : "";
}

static const char *read_text(Cursor *cursor) { return text_at(cursor, number(cursor, 2)); }

static void read_constants(Cursor *cursor) {
    static const uint8_t size_by_tag[] = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4,
                                          4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    cursor->constant_count = number(cursor, 2);
    cursor->constants = NEW_ARRAY(cursor->arena, Constant, cursor->constant_count);
    for (uint32_t i = 1; i < cursor->constant_count && !cursor->broken; i++) {
        uint32_t tag = cursor->constants[i].tag = number(cursor, 1);
        if (tag == TAG_UTF8) {
            size_t length = number(cursor, 2);
            const char *start = (const char *)cursor->bytes + cursor->at;
            if (skip(cursor, length))
                cursor->constants[i].text = arena_slice(cursor->arena, start, start + length);
        } else if (tag == TAG_CLASS || tag == TAG_STRING || tag == TAG_NAME_AND_TYPE) {
            cursor->constants[i].link = number(cursor, 2);
            if (tag == TAG_NAME_AND_TYPE) cursor->constants[i].type = number(cursor, 2);
        } else {
            cursor->broken |=
                tag >= sizeof size_by_tag || !size_by_tag[tag] || !skip(cursor, size_by_tag[tag]);
            i += tag == TAG_LONG || tag == TAG_DOUBLE;
        }
    }
}

// Passes over a list of attributes. Returns a cursor on the one called `name`, empty if there is
// none.
static Cursor find_attribute(Cursor *cursor, const char *name) {
    Cursor found = *cursor;
    found.size = found.at;
    for (uint32_t count = number(cursor, 2); count > 0 && !cursor->broken; count--) {
        bool matches = same(read_text(cursor), name);
        size_t size = number(cursor, 4);
        if (skip(cursor, size) && matches) {
            found.at = cursor->at - size;
            found.size = cursor->at;
        }
    }
    return found;
}

static void read_code(Cursor code, ClassMethod *method) {
    skip(&code, 4); // the sizes of the stack and the locals
    method->bytecode_size = (int)(number(&code, 4) & UINT16_MAX);
    skip(&code, (size_t)method->bytecode_size);
    skip(&code, (size_t)number(&code, 2) * 8); // exception handlers
    Cursor table = find_attribute(&code, "LineNumberTable");
    for (uint32_t count = number(&table, 2); count > 0 && !table.broken; count--) {
        int bci = (int)number(&table, 2);
        vec_push(code.arena, method->lines, (LineStart){bci, (int)number(&table, 2)});
    }
}

static void read_members(Cursor *cursor, ClassFile *class_file, bool are_methods) {
    for (uint32_t count = number(cursor, 2); count > 0 && !cursor->broken; count--) {
        ClassMethod method = {.is_direct = number(cursor, 2) & ACCESS_PRIVATE_OR_STATIC};
        method.name = arena_format(cursor->arena, "%s::%s", class_file->name, read_text(cursor));
        method.signature = read_text(cursor);
        read_code(find_attribute(cursor, "Code"), &method);
        if (are_methods) vec_push(cursor->arena, class_file->methods, method);
    }
}

static void list_constants(const Cursor *cursor, ClassFile *class_file) {
    Arena *arena = cursor->arena;
    for (uint32_t i = 1; i < cursor->constant_count; i++) {
        const Constant *constant = &cursor->constants[i];
        const char *text = text_at(cursor, constant->link);
        if (constant->tag == TAG_STRING) vec_push(arena, class_file->strings, text);
        if (constant->tag == TAG_CLASS && *text != '[')
            vec_push(arena, class_file->classes, name_of_class(arena, text, text + strlen(text)));
        if (constant->tag == TAG_NAME_AND_TYPE)
            vec_push(arena, class_file->references,
                     arena_format(arena, "%s%s", text, text_at(cursor, constant->type)));
    }
}

bool classfile_parse(Arena *arena, const uint8_t *bytes, size_t size, ClassFile *class_file) {
    Cursor cursor = {.arena = arena, .bytes = bytes, .size = size};
    if (number(&cursor, 4) != 0xcafebabe) return false;
    skip(&cursor, 4); // version
    read_constants(&cursor);
    skip(&cursor, 2); // access flags
    uint32_t self = number(&cursor, 2);
    const char *name =
        text_at(&cursor, self < cursor.constant_count ? cursor.constants[self].link : 0);
    *class_file = (ClassFile){.name = name_of_class(arena, name, name + strlen(name))};
    skip(&cursor, 2);                              // superclass
    skip(&cursor, (size_t)number(&cursor, 2) * 2); // interfaces
    read_members(&cursor, class_file, false);
    read_members(&cursor, class_file, true);
    list_constants(&cursor, class_file);
    Cursor source = find_attribute(&cursor, "SourceFile");
    if (source.size > source.at) class_file->source_file = read_text(&source);
    return !cursor.broken && *name;
}

int classfile_line(const ClassMethod *method, int bci) {
    const LineStart *best = NULL;
    vec_each (start, method->lines) {
        if (start->bci <= MAX_OF(bci, 0) && (!best || start->bci > best->bci)) best = start;
    }
    return best ? best->line : 0;
}
