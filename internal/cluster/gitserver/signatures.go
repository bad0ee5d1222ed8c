package gitserver

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/ProtonMail/go-crypto/openpgp"
	"github.com/ProtonMail/go-crypto/openpgp/armor"
	"github.com/ProtonMail/go-crypto/openpgp/packet"
)

// unknownSigner's key is not in the Keyring.
const unknownSigner = "unknown"

// Signers names the keys that can sign a commit or a tag.
var Signers = []string{"first", "second", unknownSigner}

// signing dates keys and signatures back, since GnuPG refuses those from its future and a node's clock may be behind.
var signing = &packet.Config{Algorithm: packet.PubKeyAlgoEdDSA, Time: func() time.Time { return time.Now().Add(-time.Hour) }}

func (s *Server) makeSigners() error {
	s.signers, s.Keyring = map[string]*openpgp.Entity{}, map[string]string{}
	for _, name := range Signers {
		signer, err := openpgp.NewEntity(name, "", name+"@example.invalid", signing)
		if err != nil {
			return err
		}
		var public strings.Builder
		armored, err := armor.Encode(&public, openpgp.PublicKeyType, nil)
		if err == nil {
			err = errors.Join(signer.Serialize(armored), armored.Close())
		}
		if err != nil {
			return err
		}
		s.signers[name] = signer
		if name != unknownSigner {
			s.Keyring[s.KeyID(name)] = public.String() + "\n"
		}
	}
	return nil
}

// KeyID takes one of Signers.
func (s *Server) KeyID(signer string) string { return s.signers[signer].PrimaryKey.KeyIdString() }

// signature ends with a new line. Without a signer it is empty.
func (s *Server) signature(signer, text string) (string, error) {
	if signer == "" {
		return "", nil
	}
	var signature strings.Builder
	err := openpgp.ArmoredDetachSign(&signature, s.signers[signer], strings.NewReader(text), signing)
	return signature.String() + "\n", err
}

// signCommit writes a signed copy of a commit, which fast-import cannot do, and returns its hash.
func (r *Repo) signCommit(ctx context.Context, signer, hash string) (string, error) {
	commit, err := r.git(ctx, nil, "cat-file", "commit", hash)
	if err != nil {
		return "", err
	}
	signature, err := r.server.signature(signer, string(commit))
	if err != nil {
		return "", err
	}
	header := "\ngpgsig " + strings.ReplaceAll(strings.TrimSpace(signature), "\n", "\n ") + "\n\n"
	signed, err := r.git(ctx, bytes.Replace(commit, []byte("\n\n"), []byte(header), 1), "hash-object", "-t", "commit", "-w", "--stdin")
	return strings.TrimSpace(string(signed)), err
}
