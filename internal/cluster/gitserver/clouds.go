package gitserver

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

// CloudVariables lead the clients for Bitbucket Cloud and AWS, whose addresses no field can change, to the repository's pages.
func (r *Repo) CloudVariables() map[string]string {
	return map[string]string{
		"BITBUCKET_API_BASE_URL": r.URL, "AWS_ENDPOINT_URL": r.URL,
		"AWS_ACCESS_KEY_ID": "pod", "AWS_SECRET_ACCESS_KEY": "unchecked", "AWS_EC2_METADATA_DISABLED": "true",
	}
}

var awsSignature = regexp.MustCompile(`^AWS4-HMAC-SHA256 Credential=([^/]+)/\d+/([^/]+)/([^/]+)/`)

// awsPage returns the service and the operation of a request to AWS, which has no path, and notes who asks where.
func awsPage(header http.Header, query url.Values) (path string, ok bool) {
	signed := awsSignature.FindStringSubmatch(header.Get("Authorization"))
	if signed == nil {
		return "", false
	}
	query.Set("key", signed[1])
	query.Set("region", signed[2])
	_, operation, _ := strings.Cut(header.Get("X-Amz-Target"), ".")
	return signed[3] + "/" + operation + query.Get("Action"), true
}
