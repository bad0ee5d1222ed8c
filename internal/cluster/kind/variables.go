package kind

// The environment variables that give a Config's defaults wherever one is made.
const (
	NodeImageVariable = "ARGOCD_CONFORMANCE_NODE_IMAGE"
	ManifestsVariable = "ARGOCD_CONFORMANCE_MANIFESTS"
)
