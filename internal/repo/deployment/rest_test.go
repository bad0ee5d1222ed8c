package deployment

import (
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

func parse(t *testing.T, text string) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	NewWithT(t).Expect(yaml.Unmarshal([]byte(text), &object.Object)).To(Succeed())
	return object
}

func TestAnAppRestsOnlyOnAFreshComparison(t *testing.T) {
	const (
		synced  = "status: {sync: {status: Synced}}"
		healing = `
spec: {syncPolicy: {automated: {selfHeal: true}}}
status: {sync: {status: OutOfSync}, operationState: {phase: Succeeded}, resources: [{status: OutOfSync`
	)
	now := time.Now()
	asked := func(v *appWait) { v.asked, v.askedOperations = 7, len(v.operations) }
	healed := func(times int) func(*appWait) {
		return func(v *appWait) { v.operations = slices.Repeat([]Operation{{Automated: true}}, times); asked(v) }
	}
	for name, c := range map[string]struct {
		live  string
		setUp func(*appWait)
		want  step
	}{
		"Synced, as some earlier controller left it": {synced, func(*appWait) {}, compare},
		"the same in a hard look":                    {synced, func(v *appWait) { v.hard = true }, compareHard},
		"Synced after the request":                   {synced, asked, atRest},
		"a state from before the request":            {synced, func(v *appWait) { v.asked = 8 }, await},
		"the request is outstanding":                 {synced + "\nmetadata: {annotations: {argocd.argoproj.io/refresh: hard}}", asked, await},
		"a sync is pending":                          {synced + "\noperation: {}", asked, await},
		"a sync has just ended":                      {synced, func(v *appWait) { asked(v); v.askedWhileBusy, v.changed = true, now }, pause},
		"a sync ended a while ago":                   {synced, func(v *appWait) { asked(v); v.operations = []Operation{{}} }, compare},
		"the copy was rewritten":                     {synced, func(v *appWait) { asked(v); v.disturbances++ }, compare},
		"a new commit is not compared yet":           {synced, func(v *appWait) { v.revision = "new" }, await},
		"a new commit is compared":                   {"status: {sync: {status: OutOfSync, revision: new}}", func(v *appWait) { v.revision = "new" }, atRest},
		"a new commit may never be compared":         {"status: {sync: {status: Unknown}}", func(v *appWait) { v.revision = "new" }, compare},
		"never synced":                               {synced, func(v *appWait) { v.deploying = true }, firstSync},
		"a self-heal is due":                         {healing + "}]}", healed(LoopLength - 1), await},
		"self-heal loops":                            {healing + "}]}", healed(LoopLength), atRest},
		"only a prune is due, and pruning is off":    {healing + ", requiresPruning: true}]}", asked, atRest},
		"Unknown once":                               {"status: {sync: {status: Unknown}}", asked, compareHard},
		"Unknown twice":                              {"status: {sync: {status: Unknown}}", func(v *appWait) { asked(v); v.renderedAgain = true }, atRest},
	} {
		t.Run(name, func(t *testing.T) {
			g, v := NewWithT(t), &appWait{app: &app{}}
			live := parse(t, c.live)
			live.SetResourceVersion("7")
			g.Expect(v.observe(live)).To(Succeed())
			v.changed = time.Time{}
			c.setUp(v)
			g.Expect(v.next(now)).To(Equal(c.want))
		})
	}
}

func TestOperationsAreCountedOnceEach(t *testing.T) {
	g, a := NewWithT(t), &app{}
	for _, state := range []string{
		"{startedAt: one, phase: Running, syncResult: {resources: [{kind: Job, name: migrate, hookType: PreSync}]}}",
		"{startedAt: one, phase: Running, retryCount: 1}",
		"{startedAt: one, phase: Succeeded}",
		"{startedAt: one, phase: Running, operation: {initiatedBy: {automated: true}, sync: {resources: [{kind: Service, name: api}, {kind: Job, name: migrate}]}}}",
		"null",
		"{startedAt: two, phase: Failed}",
		"{startedAt: two, phase: Failed}",
	} {
		g.Expect(a.observe(parse(t, "status: {resources: [{kind: Job, name: migrate}], operationState: "+state+"}"))).To(Succeed())
	}
	g.Expect(a.operations).To(Equal([]Operation{
		{Phase: "Succeeded", Hooks: []string{"Job/migrate"}},
		{Phase: "Running", Automated: true, Resources: []string{"Service/api"}},
		{Phase: "Failed"},
	}))
}
