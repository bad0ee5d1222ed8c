package repo

import (
	"slices"
	"strconv"
)

// DiffsServerSide tells whether an Application, which may be nil, is compared by server-side diff.
func (r *Repository) DiffsServerSide(application *Object) bool {
	var options []string
	if application != nil {
		options = application.Options(CompareOptions)
	}
	everywhere, _ := strconv.ParseBool(r.Settings.Params["controller.diff.server.side"])
	return !slices.Contains(options, "ServerSideDiff=false") && (everywhere || slices.Contains(options, "ServerSideDiff=true"))
}
