/* Lets the user add, change and remove formulas, and suggests common ones. */
#pragma once

#include "app/panes/pane.h"

#define RS_TYPE_FORMULA_EDITOR (rs_formula_editor_get_type ())
G_DECLARE_FINAL_TYPE (RsFormulaEditor, rs_formula_editor, RS, FORMULA_EDITOR, RsPane)

/* Makes a dialog that holds an editor. The caller shows it, and closing it destroys it. */
GtkWidget *rs_formula_dialog_new (GtkWindow *parent, RsWorkspace *workspace);
