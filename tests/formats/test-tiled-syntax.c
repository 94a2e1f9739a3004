/* What Piena prints in Tiled's two syntaxes is complete, and reads back the same or is refused. */
#include "formats/tiled/syntax/syntax.h"
#include "support/fixtures.h"
#include "support/tiled-files.h"

typedef GBytes *(*PrintFunc) (PienaTree *tree);

static PienaTree *
parse_map (const char *text, GPtrArray *warnings)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (g_strdelimit (g_strdup (text), "'", '"'), strlen (text));
  g_autoptr (GError) error = NULL;
  PienaTree *tree = piena_tiled_parse (bytes, "map", &(PienaIo){ .warnings = warnings }, &error);

  g_assert_no_error (error);
  return tree;
}

static char *
convert (const char *text, PrintFunc print, GPtrArray *warnings)
{
  g_autoptr (PienaTree) tree = parse_map (text, warnings);
  g_autoptr (GBytes) bytes = print (tree);

  g_assert_no_error (tree->error);
  return g_strdelimit (g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)), "\"", '\'');
}

static void
test_classes_in_lists_and_long_integers_pass_through_json (void)
{
  static const char xml[] = "<?xml version='1.0' encoding='UTF-8'?>\n<map>\n <properties>\n"
                            "  <property name='id' type='int' value='9223372036854775807'/>\n"
                            "  <property name='loot' type='list'>\n"
                            "   <item type='int' value='-9007199254740993'/>\n"
                            "   <item type='class' propertytype='Chest'>\n    <properties>\n"
                            "     <property name='gold' type='int' value='5000000000'/>\n"
                            "     <property name='odds' type='float' value='1'/>\n"
                            "     <property name='more' type='list'>\n"
                            "      <item type='class' propertytype='Bag'>\n       <properties>\n"
                            "        <property name='gem' type='class' propertytype='Gem'/>\n"
                            "        <property name='key' type='object' value='3'/>\n"
                            "       </properties>\n      </item>\n     </property>\n"
                            "    </properties>\n   </item>\n  </property>\n </properties>\n</map>\n";
  g_autofree char *json = convert (xml, piena_tiled_print_json, NULL);
  g_autofree char *back = convert (json, piena_tiled_print_xml, NULL);
  g_autoptr (GString) shortened = g_string_new (back);

  assert_holds (json, "'value': 9223372036854775807");
  g_string_replace (shortened, " compressionlevel='-1'", "", 1);
  g_assert_cmpstr (shortened->str, ==, xml);
}

static void
test_an_infinite_layer_has_the_size_of_its_chunks_in_json (void)
{
  tiled_picture ("sheet.png", 256, 64);

  g_autoptr (PienaMap) map =
      tiled_read ("a.tmx", "<map orientation='isometric' width='2' height='3' tilewidth='64' tileheight='32' "
                           "infinite='1'>" TMX_SHEET "<layer><data encoding='csv'><chunk x='-1' y='20' "
                           "width='2' height='1'>1,2</chunk></data></layer></map>");
  g_autofree char *json = tiled_write (map, "b.tmj"), *xml = tiled_write (map, "b.tmx");
  g_autoptr (PienaTree) tree = parse_map (json, NULL);
  const PienaNode *layer = piena_node_first (piena_node_find (tree->root, "layers"));

  g_assert_cmpfloat (piena_node_get_number (layer, "startx", 0), ==, -16);
  g_assert_cmpfloat (piena_node_get_number (layer, "starty", 0), ==, 16);
  g_assert_cmpfloat (piena_node_get_number (layer, "width", 0), ==, 32);
  g_assert_cmpfloat (piena_node_get_number (layer, "height", 0), ==, 16);
  assert_holds (xml, "name='' width='2' height='3'");
}

static void
test_long_lists_of_objects_are_read_whole_with_their_lines (void)
{
  g_autoptr (GString) text = g_string_new ("{'type':'map','objects':[0],'layers':[");
  guint count = 0;

  for (int layer = 0; layer < 2; layer++)
    {
      g_string_append (text, layer ? ",{'layers':[{'objects':[" : "{'objects': [");
      for (int i = 0; i < 5000; i++)
        g_string_append_printf (text, "%s\n{'id':%d,'data':[1,2]} ", i ? "," : "", 5000 * layer + i + 2);
      g_string_append (text, layer ? "]}]}" : "]}");
    }

  g_autoptr (PienaTree) tree = parse_map (g_string_append (text, "]}")->str, NULL);
  PIENA_FOR_NODES (layer, piena_node_find (tree->root, "layers"))
    PIENA_FOR_NODES (
        object, piena_node_find (piena_node_first (piena_node_find (layer, "layers")) ?: layer, "objects"))
      {
        g_assert_cmpuint (object->line, ==, count++ + 2);
        g_assert_cmpfloat (piena_node_get_number (object, "id", 0), ==, object->line);
      }
  g_assert_cmpuint (count, ==, 10000);
  g_assert_cmpuint (piena_node_count (piena_node_find (tree->root, "objects")), ==, 1);
}

static void
assert_refused (PienaTree *tree, PrintFunc print, const char *cause)
{
  g_bytes_unref (print (tree));
  g_assert_nonnull (tree->error);
  assert_holds (tree->error->message, cause);
  g_clear_error (&tree->error);
}

static void
test_text_that_is_not_utf_8_is_refused (void)
{
  g_autoptr (PienaTree) tree = parse_map ("<map/>", NULL);

  piena_tree_add_text (tree, piena_tree_add_item (tree, tree->root, "tilesets"), "image", "art/\xb5\xd8.png");
  assert_refused (tree, piena_tiled_print_xml, ".png” is not valid UTF-8");
  assert_refused (tree, piena_tiled_print_json, ".png” is not valid UTF-8");
}

static void
test_control_characters_do_not_break_xml (void)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *xml =
      convert ("{'type':'map','class':'a\\u0007b\\uffff\\t图'}", piena_tiled_print_xml, warnings);
  g_autoptr (PienaTree) back = parse_map (xml, NULL);
  g_autoptr (PienaTree) with_path = parse_map ("{'type':'map','tilesets':[{'source':'a\\u0007.tsx'}]}", NULL);

  g_assert_cmpstr (piena_node_get_text (back->root, "class", NULL), ==, "ab\t图");
  g_assert_cmpuint (warnings->len, ==, 1);
  assert_holds (warnings->pdata[0], "left out of “ab\t图”");
  assert_refused (with_path, piena_tiled_print_xml, "in the path “a.tsx”");
}

static void
test_nesting_that_could_not_be_read_back_is_refused (void)
{
  g_autoptr (GString) text = g_string_new ("{'type':'map','properties':[{'name':'a','type':'class','value':");

  /* A class takes one level in JSON and two in XML. */
  for (int i = 0; i < 400; i++)
    g_string_append (text, i < 199 ? "{'a':" : i == 199 ? "{" : "}");

  g_autoptr (PienaTree) tree = parse_map (g_string_append (text, "}]}")->str, NULL);
  assert_refused (tree, piena_tiled_print_xml, "Nesting goes past the limit");
}

static void
test_what_the_other_syntax_cannot_hold_is_reported (void)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *xml =
      convert ("{'type':'map','mine':{'a':1},'a b':2,'größe':3}", piena_tiled_print_xml, warnings);
  g_autofree char *json =
      convert ("<map><properties><property name='c' type='class'><properties><property name='a' value='1'/>"
               "<property name='a' value='2'/></properties></property></properties></map>",
               piena_tiled_print_json, warnings);

  assert_holds (xml, "<map größe='3'/>");
  assert_holds (json, "'value': {'a': '2'}");
  g_assert_cmpuint (warnings->len, ==, 3);
  assert_holds (warnings->pdata[0], "“mine”");
  assert_holds (warnings->pdata[1], "“a b”");
  assert_holds (warnings->pdata[2], "“a” twice");
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/tiled/syntax/classes-in-lists-and-long-integers-pass-through-json",
                   test_classes_in_lists_and_long_integers_pass_through_json);
  g_test_add_func ("/tiled/syntax/an-infinite-layer-has-the-size-of-its-chunks-in-json",
                   test_an_infinite_layer_has_the_size_of_its_chunks_in_json);
  g_test_add_func ("/tiled/syntax/text-that-is-not-utf-8-is-refused", test_text_that_is_not_utf_8_is_refused);
  g_test_add_func ("/tiled/syntax/control-characters-do-not-break-xml",
                   test_control_characters_do_not_break_xml);
  g_test_add_func ("/tiled/syntax/nesting-that-could-not-be-read-back-is-refused",
                   test_nesting_that_could_not_be_read_back_is_refused);
  g_test_add_func ("/tiled/syntax/what-the-other-syntax-cannot-hold-is-reported",
                   test_what_the_other_syntax_cannot_hold_is_reported);
  g_test_add_func ("/tiled/syntax/long-lists-of-objects-are-read-whole-with-their-lines",
                   test_long_lists_of_objects_are_read_whole_with_their_lines);
  return g_test_run ();
}
